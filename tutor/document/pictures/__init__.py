"""Trees and charts."""
