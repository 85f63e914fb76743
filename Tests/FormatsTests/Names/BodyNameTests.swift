import Formats
import Testing

@Suite struct BodyNameTests {
    @Test(arguments: [
        ["Society of Authors", "Ana Vell"], ["Institute for Tides", "Z. Vell"], ["Board of Rope", "Vell, Ana"],
        ["Department of Rope and Tar Supplies", "Dr Olo Brandt"], ["Ana Vell", "Society of Authors"],
    ])
    func aBodyAndAPersonAreTwo(names: [String]) {
        #expect(AuthorNames.split(names.joined(separator: " and ")) == names)
    }

    @Test(arguments: [
        "Department of Health and Human Services", "College of Ana and Bo", "Office of Rope and U.S. Tar",
    ])
    func aBodyStaysOne(name: String) { #expect(AuthorNames.split(name) == [name]) }
}
