"""How a result changes its players' ratings."""
