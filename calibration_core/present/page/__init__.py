"""The page's controls. Each carries, as JSON, the change of options that it stands for."""
