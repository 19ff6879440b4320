"""Groups, their players, and the links that let phones in."""
