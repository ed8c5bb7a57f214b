"""What kind of numbers a matrix holds, and the scale on which a model should see them."""
