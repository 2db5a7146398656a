"""Report -> blocks -> HTML, Markdown, text or SVG. Blocks hold plain text; renderers escape it."""
