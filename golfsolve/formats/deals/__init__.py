"""The formats that hold deals, and telling them apart."""
