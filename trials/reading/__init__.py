"""Having a model read tasks blind."""
