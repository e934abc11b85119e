// @NOTICE@
//
// Sunfleck for C++17: the C API with ownership, exceptions, and structs that start from their defaults.
// sunfleck.h documents each parameter and field. Unlike in C, a result owns its strings and arrays.

#ifndef SUNFLECK_HPP
#define SUNFLECK_HPP

#include <array>
#include <cstring>
#include <exception>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "sunfleck.h"

@EQUALITIES@

namespace sunfleck {

namespace detail {

/**
 * Holds the strings and arrays of a result, and is shared by its copies. Each call also holds its thread's latest,
 * so that `get_material(m).name` outlives its statement.
 */
class Storage {
public:
    template <class T> void copy(const T*& first, size_t count) {
        auto block = std::make_shared<const std::vector<T>>(first, first + count);
        first = block->data();
        blocks_.push_back(std::move(block));
    }
    void copy(const char*& text) {
        if (text) copy(text, std::strlen(text) + 1);
    }

private:
    std::vector<std::shared_ptr<const void>> blocks_;
};

} // namespace detail

@TYPES@

/** What every call throws. The engine is unchanged, and goes on working. */
struct Error : std::runtime_error {
    Status status;
    explicit Error(Status failure) : std::runtime_error(sunfleck_get_last_error()), status(failure) {}
};

inline void check(Status status) {
    if (status != SUNFLECK_STATUS_OK) throw Error(status);
}

/** A string of either kind, for the length of a call. */
struct Text {
    const char* chars;
    Text(const char* text = nullptr) : chars(text) {}
    Text(const std::string& text) : chars(text.c_str()) {}
};

/** A view of a vector or an array, for the length of a call. */
template <class T> struct Span {
    const T* data = nullptr;
    size_t count = 0;
    Span() = default;
    Span(const T* first, size_t length) : data(first), count(length) {}
    template <class Container> Span(const Container& items) : data(std::data(items)), count(std::size(items)) {}
};

/** A struct for the length of a call or, if it is left out, the present values. */
template <class T> struct OrPresent {
    const T* value = nullptr;
    OrPresent() = default;
    OrPresent(const T& given) : value(&given) {}
};

/** Receives a fraction from 0 to 1, on any thread but one at a time. Returning false or throwing cancels the call. */
using OnProgress = std::function<bool(float)>;

/** Destroys an object at the end of its scope, which must end before the engine's. `Engine::own` makes one. */
template <class Handle> class Owned {
public:
    using Destroy = Status (*)(SunfleckEngine*, Handle);
    Owned() = default;
    Owned(SunfleckEngine* engine, Handle handle, Destroy destroy) : engine_(engine), handle_(handle), destroy_(destroy) {}
    Owned(Owned&& other) noexcept : engine_(other.engine_), handle_(other.release()), destroy_(other.destroy_) {}
    Owned& operator=(Owned other) noexcept {
        std::swap(engine_, other.engine_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    /** An object that is gone already, or still in use, is left to the engine. */
    ~Owned() {
        if (handle_.id) destroy_(engine_, handle_);
    }
    operator Handle() const { return handle_; }
    Handle release() { return std::exchange(handle_, Handle{}); }

private:
    SunfleckEngine* engine_ = nullptr;
    Handle handle_{};
    Destroy destroy_ = nullptr;
};

namespace detail {

/** Carries an exception around the library, which none may cross. */
struct Progress {
    const OnProgress& listener;
    std::exception_ptr thrown;
    SunfleckProgress hook{report, this};

    explicit Progress(const OnProgress& on_progress) : listener(on_progress) {}

    static bool report(float fraction, void* user_data) {
        Progress& self = *static_cast<Progress*>(user_data);
        try {
            return !self.listener || self.listener(fraction);
        } catch (...) {
            self.thrown = std::current_exception();
            return false;
        }
    }

    Status check(Status status) const {
        if (thrown) std::rethrow_exception(thrown);
        return status;
    }
};

/** Starts from the length of the last result, so that a loop of reads needs one call each. */
template <class T, class Call> std::vector<T> fetch(size_t& expected, Call call, const T& blank = T()) {
    std::vector<T> items;
    Status status;
    do {
        items.resize(expected + 1, blank);
        status = call(items.data(), items.size(), &expected);
    } while (status == SUNFLECK_STATUS_BUFFER_TOO_SMALL);
    check(status);
    items.resize(expected);
    return items;
}

template <class Owner, class T> std::vector<Owner> owning(const std::vector<T>& items) {
    std::vector<Owner> owners(items.size());
    for (size_t index = 0; index < items.size(); index++) {
        static_cast<T&>(owners[index]) = items[index];
        owners[index].own();
    }
    return owners;
}

inline std::vector<std::string> strings(const std::vector<const char*>& texts) {
    return {texts.begin(), texts.end()};
}

} // namespace detail

/** A scene, and the GPU that renders it. */
class Engine {
public:
    explicit Engine(const SunfleckEngineDesc& desc = EngineDesc()) { check(sunfleck_create_engine(&desc, &engine_)); }
    Engine(Engine&& other) noexcept : engine_(std::exchange(other.engine_, nullptr)) {}
    Engine& operator=(Engine other) noexcept {
        std::swap(engine_, other.engine_);
        return *this;
    }
    ~Engine() { sunfleck_destroy_engine(engine_); }

    /** For the C API. */
    SunfleckEngine* get() const { return engine_; }

@OWNERS@

@METHODS@

private:
    SunfleckEngine* engine_ = nullptr;
};

@FUNCTIONS@

} // namespace sunfleck

#endif
