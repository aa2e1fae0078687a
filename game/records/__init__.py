"""Game records: a tree of moves, and the file formats that hold one."""
