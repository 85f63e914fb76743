import Support

/// The functions of a C library that an engine loads on first use: `zip.zip_open(…)`. See `Sources/System/lazy.h`.
@dynamicMemberLookup
struct LazyLibrary<Functions> {
    private let functions: Functions

    /// - Parameters:
    ///   - package: The Debian package that has it.
    ///   - load: The loader that its shim declares.
    init(
        _ empty: Functions, named name: String, package: String, toRead path: Path,
        load: (UnsafeMutablePointer<Functions>?) -> UnsafePointer<CChar>?
    ) throws(Failure) {
        var functions = empty
        if let complaint = load(&functions) {
            throw Failure("read \(path)", lacking: name, String(cString: complaint), package: package)
        }
        self.functions = functions
    }

    subscript<Function>(dynamicMember name: KeyPath<Functions, Function?>) -> Function {
        guard let function = functions[keyPath: name] else { preconditionFailure("Loading binds every function.") }
        return function
    }
}
