//! Shaders are embedded, and Cargo does not see that by itself.

fn main() {
    println!("cargo::rerun-if-env-changed=SUNFLECK_SHADERS");
    // With that variable set, shaders are read from disk, so editing one needs no rebuild.
    if std::env::var_os("SUNFLECK_SHADERS").is_none() {
        println!("cargo::rerun-if-changed=../../shaders");
    }
}
