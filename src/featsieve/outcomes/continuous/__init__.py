"""An amount, such as a dose response or an age."""
