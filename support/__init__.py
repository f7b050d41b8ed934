"""What tests and benchmarks share: sample domains, stand-in servers, and drivers for the pages."""
