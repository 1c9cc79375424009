"""Work that runs off the interface thread. NumPy releases the GIL, so threads are enough."""
