"""The form in which square words are written."""

from starcage.models.words.formats import sentence

FORMATS = (sentence.FORMAT,)
