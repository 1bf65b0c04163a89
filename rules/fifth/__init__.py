"""The rules that every 5E game shares. A game subclasses `FifthSheet`, and overrides the steps that it changes."""
