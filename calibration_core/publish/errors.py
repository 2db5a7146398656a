"""What is raised when a site cannot be built, written or served."""


class PublishError(Exception):
    """The message names the cause and the remedy."""
