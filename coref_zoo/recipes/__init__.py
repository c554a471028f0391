"""Recipes: lists of stages that lead from a bare encoder to a model."""
