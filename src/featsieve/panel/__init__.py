"""The answer of a study: the chosen panel, its nested estimate and its saved model."""
