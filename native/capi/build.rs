fn main() {
    // Or a program would look for the library in the folder that it was built in.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "macos") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libsunfleck.dylib");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
