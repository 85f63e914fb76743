import Glibc

/// A C library that is loaded on first use. See `Sources/System/lazy.h`.
package enum SharedLibrary {
    /// - Parameter file: Such as `libz.so.1`.
    package static func isInstalled(_ file: String) -> Bool {
        guard let library = dlopen(file, RTLD_LAZY) else { return false }
        dlclose(library)
        return true
    }
}

extension Failure {
    /// - Parameters:
    ///   - complaint: The loader's.
    ///   - package: The Debian package that has the library.
    package init(_ action: String, lacking library: String, _ complaint: String, package: String) {
        self.init(
            .program, action, because: "\(library) could not be loaded (\(complaint))",
            remedy: "Install it with `sudo apt install \(package)`.")
    }
}
