"""The saved model, and all that it takes to apply it safely to another file."""
