import LibraryStore

/// Something that belongs to one open library. It is made again when the session has opened its library afresh.
struct HeldOfLibrary<Value> {
    private let make: (Library) -> Value
    private var held: (library: Library, value: Value)?

    init(_ make: @escaping (Library) -> Value) { self.make = make }

    mutating func value(in session: Session) throws -> Value {
        let library: Library = try session.library
        if let held, held.library === library { return held.value }
        let value: Value = make(library)
        held = (library, value)
        return value
    }
}
