use crate::Resource;

/// What a pass declares, by the names that its shader has for them. The shader's variant may leave some unused.
#[derive(Clone, Default)]
pub struct Bindings(pub(crate) Vec<Binding>);

#[derive(Clone)]
pub(crate) struct Binding {
    pub name: &'static str,
    pub resource: Resource,
    pub is_written: bool,
}

impl Bindings {
    pub fn uniform(&mut self, name: &'static str, value: &impl bytemuck::Pod) -> &mut Self {
        self.read(name, Resource::Uniform(bytemuck::bytes_of(value).into()))
    }

    pub fn read(&mut self, name: &'static str, resource: impl Into<Resource>) -> &mut Self {
        self.0.push(Binding { name, resource: resource.into(), is_written: false });
        self
    }

    /// The pass may also read it.
    pub fn write(&mut self, name: &'static str, resource: impl Into<Resource>) -> &mut Self {
        self.0.push(Binding { name, resource: resource.into(), is_written: true });
        self
    }

    /// Adds a group that several passes share, such as the scene.
    pub fn import(&mut self, group: &Self) -> &mut Self {
        self.0.extend_from_slice(&group.0);
        self
    }

    /// The last of a name counts.
    pub(crate) fn get(&self, name: &str) -> Option<&Binding> {
        self.0.iter().rfind(|binding| binding.name == name)
    }
}
