"""The public functions that join several layers. The solver is imported only when one needs it."""
