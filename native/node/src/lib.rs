//! Sunfleck's Node addon: the functions of `sunfleck-js` over Node-API. Only `bindings-ts` calls it.

mod call;
mod value;

use napi::bindgen_prelude::Object;
use napi::{Env, JsValue};
use napi_derive::napi;
use sunfleck_engine::Result;
use sunfleck_js::convert::{FromJs, ToJs};

use crate::call::{Export, set_error_class};
use crate::value::{Js, Value};

#[napi(module_exports)]
pub fn initialize(exports: Object, env: Env) -> napi::Result<()> {
    // Or Windows unloads the addon with the worker that loaded it, below the threads that it started.
    napi::bindgen_prelude::retain_current_module_for_unload_safety();
    // A worker that is terminated must not leave threads behind.
    env.add_env_cleanup_hook((), |()| sunfleck_js::job::stop_all())?;
    let exports = Value { js: Js(env.raw()), raw: exports.raw() };
    export_all(exports).map_err(|error| napi::Error::from_reason(error.to_string()))
}

fn export_all(exports: Value) -> Result<()> {
    macro_rules! export {
        ($($name:ident: $module:ident::$function:ident,)*) => {
            $(exports.export(&Export(stringify!($name), sunfleck_js::$module::$function))?;)*
        };
    }
    sunfleck_js::with_exports!(export);
    exports.export(&Export("setErrorClass", set_error_class))?;
    exports.export(&Export("runCommand", run_command))
}

fn run_command(js: Js, [arguments]: [Value; 1]) -> Result<Value> {
    u32::from(sunfleck_cli::run(Vec::<String>::from_js(arguments, "arguments")?)).to_js(js)
}
