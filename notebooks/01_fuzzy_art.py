# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Fuzzy ART, one row at a time
#
# Fuzzy ART reads a table once, from the top, and draws boxes around the rows as it goes. By the end
# of this notebook you can say which box any row will join, and you have the whole loop in a dozen
# lines.
#
# Run each cell with Shift+Enter. At each **Predict**, work the answer out first, and write it in
# place of the three dots.

# %%
import answers
import matplotlib.pyplot as plt
import numpy as np
from drawing import art_step, side_by_side, slider
from exercises import check
from ipywidgets import interact

from ifart_ref import datasets, fuzzy_art, plot, trace

X = np.array([[0, 0], [3, 1], [8, 10], [1, 3], [2, 2], [7, 3], [4, 2], [10, 8]])
steps = list(trace.fuzzy_art(X, vigilance=0.7))  # one record for each row

# %% [markdown]
# ## A row becomes an input
#
# Each column is first scaled to run from 0 to 1. Here both run from 0 to 10, so that means dividing
# by 10. The scaled row $a$ is then followed by its complement: $I = (a, 1 - a)$.
#
# **Predict** the four numbers of the input for row 1, which is (3, 1). Rows count from 0.

# %%
prediction = ...
check(prediction, steps[1].input, answers.COMPLEMENT)

# %% [markdown]
# ## A category is a box
#
# Row 0 finds no category, so it starts one, whose weights are a copy of its input. When a category
# takes another row, it keeps the smaller of each pair of numbers: $w \leftarrow \min(I, w)$.
#
# A minimum in the first half moves the box's low corner down. A minimum in the complemented half
# moves its high corner up. So one operation stretches the box just far enough to hold the row.

# %%
art_step(X, steps, row=1, vigilance=0.7)

# %% [markdown]
# **Predict** the four weights of category 0 in this picture.

# %%
prediction = ...
check(prediction, steps[1].weights_after[0], answers.WEIGHTS)

# %% [markdown]
# ## Choice proposes, and vigilance decides
#
# Each category scores the row twice. Below, $\wedge$ is the element-wise minimum, the bars mean a
# sum, d is the number of columns, and α is a small constant, 0.001.
#
# $$T = \frac{|I \wedge w|}{\alpha + |w|} \qquad \text{match} = \frac{|I \wedge w|}{d}$$
#
# The **choice** T is the share of its weights that a box would keep. If several boxes hold the row
# already, α tips the choice to the smallest. The row tries the boxes from the highest T down. A box
# may take it only if the **match** reaches the vigilance ρ. If not, the box is *reset*, and the row
# tries the next. When none is left, the row starts a box.
#
# The match has a plain meaning: after growing, the box's sides may add up to $d(1 - \rho)$ at most.
# With ρ = 0.7 that is 0.6, or **width + height ≤ 6** on our grid. Row 5 is too far from both boxes:

# %%
art_step(X, steps, row=5, vigilance=0.7)

# %% [markdown]
# **Predict** the category that takes the next row, (4, 2). A new one would be number 3.

# %%
prediction = ...
check(prediction, steps[6].winner, answers.RESET)

# %% [markdown]
# Now step through the run. Find the row that changes no box. Then find a vigilance at which box 0
# takes row 6.


# %%
@interact(row=slider(0, len(X) - 1, start=6), vigilance=slider(0, 1, 0.05, start=0.7))
def replay(row, vigilance):
    art_step(X, list(trace.fuzzy_art(X, vigilance)), row, vigilance)


# %% [markdown]
# ## The whole loop
#
# Trying the boxes in order of T until one passes is the same as taking the highest T among those
# that pass. That leaves very little code.


# %%
def my_fuzzy_art(A, vigilance, alpha=0.001):
    d = A.shape[1]
    weights, labels = np.empty((0, 2 * d)), []
    for row in np.hstack([A, 1 - A]):
        overlap = np.minimum(row, weights).sum(axis=1)
        choice = overlap / (alpha + weights.sum(axis=1))
        passes = overlap / d >= vigilance - 1e-12  # rounding must not fail an exact tie
        if passes.any():
            winner = int(np.where(passes, choice, -1).argmax())
            weights[winner] = np.minimum(row, weights[winner])
        else:
            winner, weights = len(weights), np.vstack([weights, row])
        labels.append(winner)
    return labels


print("mine:   ", my_fuzzy_art(X / 10, 0.7))
print("package:", fuzzy_art(X, 0.7).labels.tolist())

# %% [markdown]
# ## Vigilance sets the number of categories
#
# **Predict** how many categories our eight rows form at ρ = 1.

# %%
prediction = ...
check(prediction, fuzzy_art(X, 1).n_categories, answers.STRICTEST)

# %% [markdown]
# Fuzzy ART is never told how many groups to find. A higher vigilance allows smaller boxes, so it
# needs more of them. Here are 150 generated rows in three groups:

# %%
blobs = datasets.blobs().X
for vigilance, ax in zip([0.6, 0.85], side_by_side("ρ = 0.6", "ρ = 0.85"), strict=True):
    plot.boxes(blobs, fuzzy_art(blobs, vigilance), ax=ax)
plt.show()

# %% [markdown]
# Try other shapes. Upright boxes suit some of them badly.


# %%
@interact(shape=["blobs", "stripes", "moons", "uniform"], vigilance=slider(0, 1, 0.02, start=0.7))
def explore(shape, vigilance):
    rows = getattr(datasets, shape)().X
    art = fuzzy_art(rows, vigilance)
    plot.boxes(rows, art).set_title(f"{art.n_categories} categories")
    plt.show()


# %% [markdown]
# ## Does order matter?
#
# **Predict**, True or False: if we present the eight rows backwards, (2, 2) still shares a category
# with (0, 0).

# %%
backwards = fuzzy_art(X[::-1], 0.7)
labels = backwards.labels[::-1]  # in the first order again

prediction = ...
check(prediction, labels[0] == labels[4], answers.ORDER)

# %%
left, right = side_by_side("forwards", "backwards")
plot.boxes(X, fuzzy_art(X, 0.7), names=["x", "y"], ax=left)
plot.boxes(X[::-1], backwards, names=["x", "y"], ax=right)
plt.show()

# %% [markdown]
# One pass is quick, but its boxes depend on the order, and they can overlap. The next notebook
# keeps only their centres, and turns those into medoids.
