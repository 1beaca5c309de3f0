"""What one viewer may see, for pages, stream and API alike. What is left out here reaches nobody."""
