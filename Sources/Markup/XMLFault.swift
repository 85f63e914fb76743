import CXML

/// Where an XML text stops being well-formed.
package struct XMLFault: Equatable, Sendable {
    /// Each with its words for a message. libxml2's own would name its functions and quote the text.
    package enum Reason: String, Sendable {
        case invalidToken = "not well-formed (invalid token)"
        case mismatchedTag = "mismatched tag"
        case duplicateAttribute = "duplicate attribute"
        case undefinedEntity = "undefined entity"
        case invalidCharacter = "invalid character"
        case malformedDeclaration = "XML declaration not well-formed"
        case misplacedDeclaration = "XML or text declaration not at start of entity"
        case textAfterRoot = "junk after document element"
        case noRoot = "no element found"
        case cutShort = "it ends too early"
    }

    package var line: Int
    package let reason: Reason

    /// - Parameter isAtEnd: Whether the parser had read the whole text.
    init(_ error: xmlError, isAtEnd: Bool) {
        line = Int(error.line)
        reason =
            switch xmlParserErrors(rawValue: UInt32(clamping: error.code)) {
            case XML_ERR_TAG_NAME_MISMATCH: .mismatchedTag
            case XML_ERR_ATTRIBUTE_REDEFINED: .duplicateAttribute
            case XML_ERR_UNDECLARED_ENTITY: .undefinedEntity
            case XML_ERR_INVALID_CHAR: .invalidCharacter
            case XML_ERR_VERSION_MISSING, XML_ERR_UNKNOWN_VERSION, XML_ERR_XMLDECL_NOT_FINISHED: .malformedDeclaration
            case XML_ERR_RESERVED_XML_NAME: .misplacedDeclaration
            case XML_ERR_DOCUMENT_END: .textAfterRoot
            case XML_ERR_DOCUMENT_EMPTY: .noRoot
            default: isAtEnd ? .cutShort : .invalidToken
            }
    }
}
