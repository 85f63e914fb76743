import CXML
import Support

/// The functions of libxml2, loaded on first use: `library.xmlNewParserCtxt()`.
@dynamicMemberLookup
struct LibXML: Sendable {
    private static let loaded: Result<LibXML, Failure> = {
        var functions: XMLFunctions = XMLFunctions()
        if let complaint = shelf_load_xml(&functions) {
            return .failure(
                Failure(
                    .program, "read XML", because: "libxml2 could not be loaded (\(String(cString: complaint)))",
                    remedy: "Install it with `sudo apt install libxml2`."))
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
