"""What differs between the providers of models: their options, replies, failures and prices.

`trials.models` puts these together, and is what the rest of Goldsmith calls.
"""
