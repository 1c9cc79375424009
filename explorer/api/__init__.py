"""The verbs that `import explorer` offers and the command line prints. Import from `explorer`."""
