"""What kernels are written with: the compile policy, scratch memory, pointers and vectors."""
