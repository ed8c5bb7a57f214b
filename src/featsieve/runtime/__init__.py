"""What every layer needs from the machine: compiled kernels, threads and safe files."""
