"""Actions and rolls: who may make one, whether it waits, the GM's ruling, answers and fixes."""
