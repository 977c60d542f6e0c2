"""Measures whether the cases notice a change to a runtime's class loaders."""
