"""Reading a prompt without a language model: what it asks for, and which options its words pick."""
