"""Human steps: explanations, grades and hints."""
