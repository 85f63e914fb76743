import CXML
import Support

/// The functions of libxml2, loaded on first use: `library.xmlNewParserCtxt()`.
@dynamicMemberLookup
struct LibXML: Sendable {
    private static let loaded: Result<LibXML, Failure> = {
        var functions: XMLFunctions = XMLFunctions()
        if let complaint = shelf_load_xml(&functions) {
            return .failure(
                Failure("read XML", lacking: "libxml2", String(cString: complaint), package: "libxml2"))
        }
        // Once this has run, any thread may parse with a context of its own.
        functions.xmlInitParser()
        return .success(LibXML(functions: functions))
    }()

    private let functions: XMLFunctions

    static func load() throws(Failure) -> LibXML { try loaded.get() }

    subscript<Function>(dynamicMember name: KeyPath<XMLFunctions, Function?>) -> Function {
        guard let function = functions[keyPath: name] else { preconditionFailure("Loading binds every function.") }
        return function
    }
}

extension String {
    init(xml text: UnsafePointer<xmlChar>?) { self = text.map { String(cString: $0) } ?? "" }
}
