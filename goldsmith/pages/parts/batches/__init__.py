"""Parts of pages about the generator and its batches."""
