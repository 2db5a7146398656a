"""Getting a report to other people: links, embeds, published sites, and the app's own site."""
