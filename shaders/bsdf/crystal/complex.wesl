// Complex numbers, for waves that fade instead of travelling.

alias Complex = vec2f;

fn complex_product(a: Complex, b: Complex) -> Complex {
    return Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

fn complex_quotient(a: Complex, b: Complex) -> Complex {
    return complex_product(a, Complex(b.x, -b.y)) / max(dot(b, b), 1e-36);
}

// Of a real number.
fn complex_root(value: f32) -> Complex {
    return sqrt(max(Complex(value, -value), Complex(0.0)));
}

// The amplitudes of two waves, such as s and p.
alias Jones = mat2x2f;

fn scaled_jones(jones: Jones, factor: Complex) -> Jones {
    return Jones(complex_product(jones[0], factor), complex_product(jones[1], factor));
}

fn jones_power(jones: Jones) -> f32 {
    return dot(jones[0], jones[0]) + dot(jones[1], jones[1]);
}

// The factors on `first` and `second` that add up to `sum`.
fn solve_jones(first: Jones, second: Jones, sum: Jones) -> Jones {
    let whole = jones_determinant(first, second);
    return Jones(complex_quotient(jones_determinant(sum, second), whole), complex_quotient(jones_determinant(first, sum), whole));
}

fn jones_determinant(a: Jones, b: Jones) -> Complex {
    return complex_product(a[0], b[1]) - complex_product(a[1], b[0]);
}
