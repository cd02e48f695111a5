"""Files whose words carry labels: gold, pylid's own saved work, CoNLL-U and ELAN."""
