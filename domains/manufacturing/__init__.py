"""Manufacturing: releases, lots, allocations and orders, where one change calls for many."""
