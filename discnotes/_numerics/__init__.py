"""How the book's formulas are computed quickly, and without losing digits.

The chapters' files lean on three ideas from here:

* `moments`: the means and scatter of a sample, measured in one pass over its rows;
* `factors`: a covariance held as a factor that whitens, so that no inverse is formed;
* `outer_products`: a scatter matrix held as the rows that it sums, so that nothing is squared.
"""
