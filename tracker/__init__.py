"""The Django project and app: storage, access, and the screens."""
