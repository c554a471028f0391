"""What goes into a model and what comes out, without the model."""
