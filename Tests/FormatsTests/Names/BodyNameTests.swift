import Formats
import Testing

@Suite struct BodyNameTests {
    @Test(arguments: [
        ["Society of Authors", "Ana Vell"], ["Institute for Tides", "Z. Vell"], ["Board of Rope", "Vell, Ana"],
        ["Department of Rope and Tar Supplies", "Dr Olo Brandt"], ["Ana Vell", "Society of Authors"],
        ["Ana Vell", "Son Tarn"], ["Ana Vell", "Partners in Rope"], ["Vell & Sons Australia", "Bo Tarn"],
    ])
    func aBodyAndAPersonAreTwo(names: [String]) {
        #expect(AuthorNames.split(names.joined(separator: " and ")) == names)
    }

    @Test(arguments: [
        "Department of Health and Human Services", "College of Ana and Bo", "Office of Rope and U.S. Tar",
        "Vell & Sons Australia", "Ana Vell & Company Limited", "Olo Brandt & Co. Boston", "Vell & Company, Limited",
    ])
    func aBodyStaysOne(name: String) { #expect(AuthorNames.split(name) == [name]) }

    @Test(arguments: [["Brandt, Olo", "Bo Tarn", "Cy Roe"], ["Plato", "Xenophon", "Bo Tarn", "Cy Roe"]])
    func onlyTheFirstOfABibliographysNamesIsInverted(names: [String]) {
        #expect(AuthorNames.split(names.joined(separator: ", ")) == names)
        #expect(AuthorNames.split(names.dropLast().joined(separator: ", ") + ", and Cy Roe") == names)
    }
}
