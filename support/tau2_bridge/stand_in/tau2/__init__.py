"""A stand-in for τ²-bench, with only as much of its interface as the bridge and the kennel domain use."""
