"""The figures, a file each. `style` holds what they share."""
