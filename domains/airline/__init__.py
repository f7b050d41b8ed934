"""An airline's booking desk."""
