def squeezed(response):
    """A page's HTML with each run of white space as one space, so that its layout does not matter."""
    return " ".join(response.text.split())
