"""Geometry, grids, fog, paths, materials and map files, with no table or game behind them.

It imports no other package.
"""
