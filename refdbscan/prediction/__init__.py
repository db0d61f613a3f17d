"""Labels for points that came after the clustering (clause ``new-point``).

``new_points``  new points or distances, checked against the old points
``cores``       the clause: the lowest cluster with a core point within eps
``cells``       the same answer sooner, from an index that is built once
``predicts``    the method that a result has
"""
