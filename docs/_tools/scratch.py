"""The answer to "write it yourself". Its page shows it, and checks it against the package."""

import numpy as np


def from_scratch(X, rho, alpha=0.001):
    A = (X - X.min(axis=0)) / np.ptp(X, axis=0)  # 1. scaling
    inputs = np.hstack([A, 1 - A])  # 2. complement coding

    W, labels = inputs[:0], []
    for row in inputs:
        overlaps = np.minimum(row, W).sum(axis=1)
        T = overlaps / (alpha + W.sum(axis=1))  # 3. choice
        passes = overlaps / A.shape[1] >= rho - 1e-12  # 4. vigilance
        if passes.any():
            j = np.where(passes, T, -1).argmax()
            W[j] = np.minimum(row, W[j])  # 5. update
        else:
            j, W = len(W), np.vstack([W, row])
        labels.append(j)

    def squared_distances(points):
        return ((A[:, None] - points) ** 2).sum(axis=2)

    centres = np.array([A[np.array(labels) == j].mean(axis=0) for j in range(len(W))])
    closeness = 1 / np.maximum(squared_distances(centres), 1e-24)
    U = closeness / closeness.sum(axis=1, keepdims=True)  # 6. membership
    medoids = U.argmax(axis=0).tolist()  # 7. medoid selection

    def error(rows):
        return squared_distances(A[rows]).min(axis=1).sum()  # 8. error

    while True:  # 9. swap, as PAM does
        swaps = [[*medoids[:j], i, *medoids[j + 1 :]] for i in range(len(A)) for j in range(len(W))]
        best = min(swaps, key=error)
        if error(best) >= error(medoids):
            return medoids, error(medoids)
        medoids = best
