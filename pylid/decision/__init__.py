"""From the evidence in a text to a verdict, and its explanation."""
