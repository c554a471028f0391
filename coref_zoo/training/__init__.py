"""Trainers, and what they show and save."""

from coref_zoo.compat.hook import activate

activate()
