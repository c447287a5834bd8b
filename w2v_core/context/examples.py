"""Sentences for words with two senses, one group for each sense."""

EXAMPLES = {
    "bank": """\
She paid her wages into the bank.
The bank refused to lend him money.
Robbers emptied the safe of the bank.
My bank charges a fee for each transfer.
The bank raised its interest rates.
He is a cashier at the local bank.

We sat on the bank and watched the river.
The stream burst its bank in the storm.
Ducks nest along the muddy bank.
They rowed the boat to the far bank.
Willows lean over the bank of the creek.
He was fishing from the grassy bank.""",
    "spring": """\
The flowers bloom in spring.
We will travel to Italy next spring.
Spring follows a long winter.
Lambs are born in the early spring.

A spring in the mattress broke.
The clock is driven by a coiled spring.
Compress the steel spring and let go.
A small spring holds the valve shut.""",
    "light": """\
The light of the sun filled the room.
She switched on the light in the hall.
A prism splits light into colours.
There was too little light to read by.

The suitcase is light enough to carry.
Aluminium is a light and strong metal.
He felt as light as a feather.
Pack a light bag, not a heavy one.""",
}
